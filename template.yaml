AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Reprise publishes a searchable document for each file in a bucket.

Parameters:
  ExistingBucket:
    Description: A bucket in this account and region to watch. Leave it empty to have one made.
    Type: String
    Default: ""
    AllowedPattern: "[a-z0-9.-]*"
  WatchedPrefix:
    Description: Only keys that begin with this are sources.
    Type: String
    Default: ""
    # These characters read the same whether or not an event encodes its key.
    AllowedPattern: "[A-Za-z0-9/._-]*"
  WatchedSuffixes:
    Description: Only keys that end in one of these, such as ".mp3,.mp4", in any letter case. Empty for all.
    Type: String
    Default: ""
    AllowedPattern: "[A-Za-z0-9,._-]*"
  Concurrency:
    Description: The most invocations that work on new uploads' media at once.
    Type: Number
    # A new account may run ten at once. This leaves five for the other functions, which are brief.
    Default: 5
    MinValue: 2
    MaxValue: 1000
  DailyCapHours:
    Description: The most hours of media to begin in a day. Further work waits. 0 for no cap.
    Type: Number
    Default: 200
    MinValue: 0
  GraceDays:
    Description: How long results stay after their source is deleted for good, or they are replaced.
    Type: Number
    Default: 1
    MinValue: 1
  Architecture:
    Type: String
    Default: x86_64
    AllowedValues: [x86_64, arm64]
  MemoryMb:
    Description: For the enrich function. More is no faster. A new account allows 3008 at most.
    Type: Number
    Default: 1769
    MinValue: 1769
    MaxValue: 10240
  ModelSpaceMb:
    Description: The /tmp of the functions that run models, which must hold the largest model.
    Type: Number
    Default: 2048
    MinValue: 512
    MaxValue: 10240
  KmsKeyArn:
    Description: A key for the buckets, the table, the queues and the logs. Empty for AWS's own keys.
    Type: String
    Default: ""
  ExistingBucketKeyArn:
    Description: The key that the existing bucket's objects are encrypted with, if it is your own.
    Type: String
    Default: ""
  BedrockModelArns:
    Description: The models and inference profiles that recipes may call, separated by commas. Empty for none.
    Type: String
    Default: ""
  EndpointKey:
    Description: The key of the OpenAI-compatible endpoint that a recipe names.
    Type: String
    Default: ""
    NoEcho: true
  PermissionsBoundaryArn:
    Description: A policy to set as the boundary of every role.
    Type: String
    Default: ""
  AlarmTopicArn:
    Description: An SNS topic for the alarms to notify.
    Type: String
    Default: ""
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1827, 3653]

Conditions:
  OwnsBucket: !Equals [!Ref ExistingBucket, ""]
  HasPrefix: !Not [!Equals [!Ref WatchedPrefix, ""]]
  HasKey: !Not [!Equals [!Ref KmsKeyArn, ""]]
  HasBucketKey: !Not [!Equals [!Ref ExistingBucketKeyArn, ""]]
  HasBedrock: !Not [!Equals [!Ref BedrockModelArns, ""]]
  HasBoundary: !Not [!Equals [!Ref PermissionsBoundaryArn, ""]]
  IsX86: !Equals [!Ref Architecture, x86_64]
  IsArm: !Equals [!Ref Architecture, arm64]

Globals:
  Function:
    Runtime: java25
    Architectures: [!Ref Architecture]
    # One whole processor: less would only draw out the cold start.
    MemorySize: 1769
    # Lambda otherwise cuts a chain of messages at 16. Each message counts its own hops instead.
    RecursiveLoop: Allow
    LoggingConfig: {LogGroup: !Ref Logs}
    Environment:
      Variables:
        REPRISE_SETTINGS: !GetAtt Settings.Value
        # `sam local invoke` can set only the variables that are named here.
        AWS_ENDPOINT_URL: !Ref AWS::NoValue
        # Or each thread's freed tensors stay resident in an arena of its own.
        MALLOC_ARENA_MAX: "2"
        DJL_CACHE_DIR: /tmp/djl
        # Lambda turns the optimising compiler off unless told otherwise. With its usual thresholds
        # it would spend a third of the cold start on the SDK, so it gets only the hottest loops.
        JAVA_TOOL_OPTIONS: >-
          -XX:+TieredCompilation -XX:TieredStopAtLevel=4
          -XX:Tier4InvocationThreshold=200000 -XX:Tier4MinInvocationThreshold=20000
          -XX:Tier4CompileThreshold=600000 -XX:Tier4BackEdgeThreshold=2000000
          --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow
          -Dorg.bytedeco.javacpp.pathsFirst=true -Dorg.bytedeco.javacpp.cachedir=/tmp/javacpp
          -Donnxruntime.native.path=/opt/lib -DRUST_LIBRARY_PATH=/opt/lib/libtokenizers.so

Resources:
  MediaBucket:
    Type: AWS::S3::Bucket
    Condition: OwnsBucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      VersioningConfiguration: {Status: Enabled}
      NotificationConfiguration:
        EventBridgeConfiguration: {EventBridgeEnabled: true}
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - !If
            - HasKey
            - BucketKeyEnabled: true
              ServerSideEncryptionByDefault: {SSEAlgorithm: "aws:kms", KMSMasterKeyID: !Ref KmsKeyArn}
            - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}

  MediaBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: OwnsBucket
    Properties:
      Bucket: !Ref MediaBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt MediaBucket.Arn, !Sub "${MediaBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  StateBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - !If
            - HasKey
            - BucketKeyEnabled: true
              ServerSideEncryptionByDefault: {SSEAlgorithm: "aws:kms", KMSMasterKeyID: !Ref KmsKeyArn}
            - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}

  StateBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref StateBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt StateBucket.Arn, !Sub "${StateBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: shard, AttributeType: S}
        - {AttributeName: position, AttributeType: S}
        - {AttributeName: name, AttributeType: S}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      GlobalSecondaryIndexes:
        - IndexName: by-position
          KeySchema: [{AttributeName: shard, KeyType: HASH}, {AttributeName: position, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [document, name, witness]}
        - IndexName: by-name
          KeySchema: [{AttributeName: shard, KeyType: HASH}, {AttributeName: name, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [document, position, witness]}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      SSESpecification: !If
        - HasKey
        - {SSEEnabled: true, SSEType: KMS, KMSMasterKeyId: !Ref KmsKeyArn}
        - !Ref AWS::NoValue

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
      SqsManagedSseEnabled: !If [HasKey, false, true]

  # Each visibility timeout is six times that of the queue's function.
  PlanQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 720
      MessageRetentionPeriod: 604800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 12}
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
      SqsManagedSseEnabled: !If [HasKey, false, true]

  EnrichQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 3600
      MessageRetentionPeriod: 604800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 12}
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
      SqsManagedSseEnabled: !If [HasKey, false, true]

  BackgroundQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 3600
      MessageRetentionPeriod: 604800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 12}
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
      SqsManagedSseEnabled: !If [HasKey, false, true]

  PublishQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 1800
      MessageRetentionPeriod: 604800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 12}
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
      SqsManagedSseEnabled: !If [HasKey, false, true]

  # Its messages are all in one group, so the search index has one writer at a time.
  IndexQueue:
    Type: AWS::SQS::Queue
    Properties:
      FifoQueue: true
      VisibilityTimeout: 1800
      MessageRetentionPeriod: 604800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt IndexDeadLetters.Arn, maxReceiveCount: 12}
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
      SqsManagedSseEnabled: !If [HasKey, false, true]

  # A FIFO queue can give up its messages only to another.
  IndexDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      FifoQueue: true
      MessageRetentionPeriod: 1209600
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
      SqsManagedSseEnabled: !If [HasKey, false, true]

  # Through EventBridge, a bucket needs no notification that names the stack.
  BucketEvents:
    Type: AWS::Events::Rule
    Properties:
      EventPattern:
        source: [aws.s3]
        detail-type: [Object Created, Object Deleted, Object Restore Completed]
        detail:
          bucket:
            name: [!If [OwnsBucket, !Ref MediaBucket, !Ref ExistingBucket]]
          object: !If [HasPrefix, {key: [{prefix: !Ref WatchedPrefix}]}, !Ref AWS::NoValue]
      Targets:
        - Id: plan
          Arn: !GetAtt PlanQueue.Arn
          DeadLetterConfig: {Arn: !GetAtt DeadLetters.Arn}

  BucketEventsPolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref PlanQueue, !Ref DeadLetters]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt PlanQueue.Arn
            Condition: {ArnEquals: {aws:SourceArn: !GetAtt BucketEvents.Arn}}
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt DeadLetters.Arn
            Condition: {ArnEquals: {aws:SourceArn: !GetAtt BucketEvents.Arn}}

  # The functions get this in their environment, and the command line as an output.
  Settings:
    Type: AWS::SSM::Parameter
    Properties:
      Type: String
      Value: !Sub
        - >-
          {"version": 1, "name": "${AWS::StackName}",
          "watched": {"bucket": "${Media}", "prefix": "${WatchedPrefix}", "suffixes": "${WatchedSuffixes}"},
          "state_bucket": "${StateBucket}", "table": "${Table}",
          "queues": {"plan": "${PlanQueue}", "enrich": "${EnrichQueue}",
          "publish": "${PublishQueue}", "background": "${BackgroundQueue}", "index": "${IndexQueue}"},
          "concurrency": ${Concurrency}, "daily_cap_hours": ${DailyCapHours}, "grace_days": ${GraceDays}}
        - Media: !If [OwnsBucket, !Ref MediaBucket, !Ref ExistingBucket]

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays
      KmsKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]

  # What every function needs. None may change a model.
  EnginePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:GetObject, s3:GetObjectVersion]
            Resource: !Sub
              - arn:${AWS::Partition}:s3:::${Media}/${WatchedPrefix}*
              - Media: !If [OwnsBucket, !Ref MediaBucket, !Ref ExistingBucket]
          # Without leave to list, S3 answers 403 for a key that is merely missing.
          - Effect: Allow
            Action: [s3:ListBucket, s3:ListBucketVersions]
            Resource: !Sub
              - arn:${AWS::Partition}:s3:::${Media}
              - Media: !If [OwnsBucket, !Ref MediaBucket, !Ref ExistingBucket]
          - Effect: Allow
            Action: s3:ListBucket
            Resource: !GetAtt StateBucket.Arn
          - Effect: Allow
            Action: s3:GetObject
            Resource: !Sub ${StateBucket.Arn}/models/*
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject]
            Resource: !Sub ${StateBucket.Arn}/documents/*
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:ConditionCheckItem]
            Resource: !GetAtt Table.Arn
          - Effect: Allow
            Action: sqs:SendMessage
            Resource:
              - !GetAtt PlanQueue.Arn
              - !GetAtt EnrichQueue.Arn
              - !GetAtt BackgroundQueue.Arn
              - !GetAtt PublishQueue.Arn
          - Effect: Allow
            Action: [logs:CreateLogStream, logs:PutLogEvents]
            Resource: !GetAtt Logs.Arn
          - !If
            - HasKey
            - {Effect: Allow, Action: [kms:Decrypt, kms:GenerateDataKey], Resource: !Ref KmsKeyArn}
            - !Ref AWS::NoValue
          - !If
            - HasBucketKey
            - {Effect: Allow, Action: kms:Decrypt, Resource: !Ref ExistingBucketKeyArn}
            - !Ref AWS::NoValue

  PlanRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      ManagedPolicyArns: [!Ref EnginePolicy]
      Policies:
        - PolicyName: plan
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:ChangeMessageVisibility, sqs:GetQueueAttributes]
                Resource: !GetAtt PlanQueue.Arn

  EnrichRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      ManagedPolicyArns: [!Ref EnginePolicy]
      Policies:
        - PolicyName: enrich
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:ChangeMessageVisibility, sqs:GetQueueAttributes]
                Resource: [!GetAtt EnrichQueue.Arn, !GetAtt BackgroundQueue.Arn]
              - !If
                - HasBedrock
                - {Effect: Allow, Action: "bedrock:InvokeModel", Resource: !Split [",", !Ref BedrockModelArns]}
                - !Ref AWS::NoValue

  PublishRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      ManagedPolicyArns: [!Ref EnginePolicy]
      Policies:
        - PolicyName: publish
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:ChangeMessageVisibility, sqs:GetQueueAttributes]
                Resource: [!GetAtt PublishQueue.Arn, !GetAtt IndexQueue.Arn]
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt IndexQueue.Arn
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
                Resource: !Sub ${StateBucket.Arn}/index/*
              # A rebuild of the search index lists the documents.
              - Effect: Allow
                Action: dynamodb:Query
                Resource: !Sub ${Table.Arn}/index/by-position
              - Effect: Allow
                Action: s3:DeleteObject
                Resource: !Sub ${StateBucket.Arn}/documents/*
              - Effect: Allow
                Action: dynamodb:DeleteItem
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
                Resource: !Sub ${StateBucket.Arn}/published*
              - Effect: Allow
                Action: events:PutEvents
                Resource: !Sub arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/default
                Condition: {StringEquals: {events:source: reprise}}

  AuditRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      ManagedPolicyArns: [!Ref EnginePolicy]
      Policies:
        - PolicyName: audit
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: dynamodb:Query
                Resource: !Sub ${Table.Arn}/index/*
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt IndexQueue.Arn
              - Effect: Allow
                Action: s3:DeleteObject
                Resource: !Sub ${StateBucket.Arn}/documents/*
              - Effect: Allow
                Action: dynamodb:DeleteItem
                Resource: !GetAtt Table.Arn

  ApiRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      ManagedPolicyArns: [!Ref EnginePolicy]
      Policies:
        - PolicyName: api
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:PutObject, s3:AbortMultipartUpload]
                Resource: !Sub
                  - arn:${AWS::Partition}:s3:::${Media}/${WatchedPrefix}uploads/*
                  - Media: !If [OwnsBucket, !Ref MediaBucket, !Ref ExistingBucket]
              - Effect: Allow
                Action: s3:GetObject
                Resource: !Sub ${StateBucket.Arn}/index/*
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt IndexQueue.Arn
              - Effect: Allow
                Action: dynamodb:Query
                Resource: !Sub ${Table.Arn}/index/by-name
              # To purge a document, and to take back a name or a correction.
              - Effect: Allow
                Action: s3:DeleteObject
                Resource: !Sub ${StateBucket.Arn}/documents/*
              - Effect: Allow
                Action: dynamodb:DeleteItem
                Resource: !GetAtt Table.Arn
              - !If
                - HasBucketKey
                - {Effect: Allow, Action: "kms:GenerateDataKey", Resource: !Ref ExistingBucketKeyArn}
                - !Ref AWS::NoValue
              - !If
                - HasBedrock
                - {Effect: Allow, Action: "bedrock:InvokeModel", Resource: !Split [",", !Ref BedrockModelArns]}
                - !Ref AWS::NoValue

  PlanFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: functions
      Handler: dev.reprise.functions.PlanFunction::handleRequest
      Role: !GetAtt PlanRole.Arn
      Timeout: 120
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt PlanQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 2}

  EnrichFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: functions
      Handler: dev.reprise.functions.EnrichFunction::handleRequest
      Role: !GetAtt EnrichRole.Arn
      Timeout: 600
      MemorySize: !Ref MemoryMb
      EphemeralStorage: {Size: !Ref ModelSpaceMb}
      Layers:
        - !If [IsArm, !Ref FfmpegArm, !Ref FfmpegX86]
        - !If [IsArm, !Ref OnnxRuntimeArm, !Ref OnnxRuntimeX86]
      Environment:
        Variables:
          REPRISE_ENDPOINT_KEY: !Ref EndpointKey
      Events:
        Uploads:
          Type: SQS
          Properties:
            Queue: !GetAtt EnrichQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref Concurrency}
        Background:
          Type: SQS
          Properties:
            Queue: !GetAtt BackgroundQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 2}

  PublishFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: functions
      Handler: dev.reprise.functions.PublishFunction::handleRequest
      Role: !GetAtt PublishRole.Arn
      Timeout: 300
      # For the segments of the search index that one commit writes.
      EphemeralStorage: {Size: 2048}
      Events:
        Index:
          Type: SQS
          Properties:
            Queue: !GetAtt IndexQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt PublishQueue.Arn
            BatchSize: 4
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 2}

  AuditFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: functions
      Handler: dev.reprise.functions.AuditFunction::handleRequest
      Role: !GetAtt AuditRole.Arn
      Timeout: 300
      # The next run carries on from the same cursor.
      EventInvokeConfig: {MaximumRetryAttempts: 0}
      Events:
        Schedule:
          Type: Schedule
          Properties: {Schedule: rate(15 minutes)}

  ApiFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: functions
      Handler: dev.reprise.functions.ApiFunction::handleRequest
      Role: !GetAtt ApiRole.Arn
      # An address that a client sends is downloaded within its request.
      Timeout: 900
      MemorySize: 2048
      EphemeralStorage: {Size: !Ref ModelSpaceMb}
      Layers:
        - !If [IsArm, !Ref FfmpegArm, !Ref FfmpegX86]
        - !If [IsArm, !Ref OnnxRuntimeArm, !Ref OnnxRuntimeX86]
      Environment:
        Variables:
          REPRISE_ENDPOINT_KEY: !Ref EndpointKey
      FunctionUrlConfig: {AuthType: AWS_IAM}

  FfmpegX86:
    Type: AWS::Serverless::LayerVersion
    Condition: IsX86
    Metadata: {BuildMethod: makefile, BuildArchitecture: x86_64}
    Properties:
      LayerName: !Sub ${AWS::StackName}-FfmpegX86
      ContentUri: layers
      CompatibleArchitectures: [x86_64]
      CompatibleRuntimes: [java25]

  OnnxRuntimeX86:
    Type: AWS::Serverless::LayerVersion
    Condition: IsX86
    Metadata: {BuildMethod: makefile, BuildArchitecture: x86_64}
    Properties:
      LayerName: !Sub ${AWS::StackName}-OnnxRuntimeX86
      ContentUri: layers
      CompatibleArchitectures: [x86_64]
      CompatibleRuntimes: [java25]

  FfmpegArm:
    Type: AWS::Serverless::LayerVersion
    Condition: IsArm
    Metadata: {BuildMethod: makefile, BuildArchitecture: arm64}
    Properties:
      LayerName: !Sub ${AWS::StackName}-FfmpegArm
      ContentUri: layers
      CompatibleArchitectures: [arm64]
      CompatibleRuntimes: [java25]

  OnnxRuntimeArm:
    Type: AWS::Serverless::LayerVersion
    Condition: IsArm
    Metadata: {BuildMethod: makefile, BuildArchitecture: arm64}
    Properties:
      LayerName: !Sub ${AWS::StackName}-OnnxRuntimeArm
      ContentUri: layers
      CompatibleArchitectures: [arm64]
      CompatibleRuntimes: [java25]

  Monitoring:
    Type: AWS::Serverless::Application
    Properties:
      Location: infra/monitoring.yaml
      Parameters:
        Stack: !Ref AWS::StackName
        AlarmTopicArn: !Ref AlarmTopicArn
        PlanFunction: !Ref PlanFunction
        EnrichFunction: !Ref EnrichFunction
        PublishFunction: !Ref PublishFunction
        AuditFunction: !Ref AuditFunction
        ApiFunction: !Ref ApiFunction
        PlanQueue: !GetAtt PlanQueue.QueueName
        EnrichQueue: !GetAtt EnrichQueue.QueueName
        BackgroundQueue: !GetAtt BackgroundQueue.QueueName
        PublishQueue: !GetAtt PublishQueue.QueueName
        IndexQueue: !GetAtt IndexQueue.QueueName
        DeadLetters: !GetAtt DeadLetters.QueueName
        IndexDeadLetters: !GetAtt IndexDeadLetters.QueueName

Outputs:
  Upload:
    Description: Where to put files.
    Value: !Sub
      - s3://${Media}/${WatchedPrefix}
      - Media: !If [OwnsBucket, !Ref MediaBucket, !Ref ExistingBucket]
  Published:
    Description: Where their documents appear.
    Value: !Sub s3://${StateBucket}/published/
  Api:
    Description: The HTTP API, for callers who sign their requests.
    Value: !GetAtt ApiFunctionUrl.FunctionUrl
  Logs:
    Value: !Ref Logs
  Settings:
    Description: Read by `reprise --stack`.
    Value: !GetAtt Settings.Value
