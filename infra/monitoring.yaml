AWSTemplateFormatVersion: "2010-09-09"
Description: The alarms and the dashboard of a Reprise stack.

Parameters:
  Stack: {Type: String}
  AlarmTopicArn: {Type: String}
  PlanFunction: {Type: String}
  EnrichFunction: {Type: String}
  PublishFunction: {Type: String}
  AuditFunction: {Type: String}
  ApiFunction: {Type: String}
  PlanQueue: {Type: String}
  EnrichQueue: {Type: String}
  BackgroundQueue: {Type: String}
  PublishQueue: {Type: String}
  IndexQueue: {Type: String}
  DeadLetters: {Type: String}
  IndexDeadLetters: {Type: String}

Conditions:
  HasTopic: !Not [!Equals [!Ref AlarmTopicArn, ""]]

Resources:
  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-DeadLetters
      AlarmDescription: A message failed twelve times. Search the logs for "message failed".
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !Ref DeadLetters}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  IndexDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-IndexDeadLetters
      AlarmDescription: The search index has missed a change. Search the logs for "message failed".
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !Ref IndexDeadLetters}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  StalledAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-Stalled
      AlarmDescription: The audit has had to restart work for two hours running.
      Namespace: Reprise
      MetricName: Stalled
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 3600
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  BrokenAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-Broken
      AlarmDescription: The audit could not visit a document. Search the logs for "audited".
      Namespace: Reprise
      MetricName: Broken
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  DailyCapAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-DailyCap
      AlarmDescription: Documents are waiting for the daily cap. Wait, or raise DailyCapHours.
      Namespace: Reprise
      MetricName: Paused
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  AuditSilentAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-AuditSilent
      AlarmDescription: The audit has not run for two hours.
      Namespace: AWS/Lambda
      MetricName: Invocations
      Dimensions: [{Name: FunctionName, Value: !Ref AuditFunction}]
      Statistic: Sum
      Period: 3600
      EvaluationPeriods: 2
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: !If [HasTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  ErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-Errors
      AlarmDescription: Invocations, messages or API requests have failed for half an hour. See the logs.
      Metrics:
        - {Id: errors, Expression: SUM(METRICS())}
        - Id: plan
          ReturnData: false
          MetricStat:
            Period: 900
            Stat: Sum
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref PlanFunction}]
        - Id: enrich
          ReturnData: false
          MetricStat:
            Period: 900
            Stat: Sum
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref EnrichFunction}]
        - Id: publish
          ReturnData: false
          MetricStat:
            Period: 900
            Stat: Sum
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref PublishFunction}]
        - Id: audit
          ReturnData: false
          MetricStat:
            Period: 900
            Stat: Sum
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref AuditFunction}]
        - Id: api
          ReturnData: false
          MetricStat:
            Period: 900
            Stat: Sum
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref ApiFunction}]
        # Lambda counts no error for a reply of 500 or 503.
        - Id: requests
          ReturnData: false
          MetricStat:
            Period: 900
            Stat: Sum
            Metric:
              Namespace: Reprise
              MetricName: RequestsFailed
              Dimensions: [{Name: Stack, Value: !Ref Stack}]
        - Id: messages
          ReturnData: false
          MetricStat:
            Period: 900
            Stat: Sum
            Metric:
              Namespace: Reprise
              MetricName: MessagesFailed
              Dimensions: [{Name: Stack, Value: !Ref Stack}]
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardName: !Sub ${Stack}-${AWS::Region}
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Receipts computed", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["Reprise", "Receipts", "Stack", "${Stack}"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Messages waiting", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${PlanQueue}"],
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${EnrichQueue}"],
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${BackgroundQueue}"],
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${PublishQueue}"],
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${IndexQueue}"],
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${DeadLetters}"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Invocations at once", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${PlanFunction}"],
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${EnrichFunction}"],
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${PublishFunction}"],
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${ApiFunction}"],
              ["AWS/Lambda", "ConcurrentExecutions", "FunctionName", "${AuditFunction}"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Errors", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["AWS/Lambda", "Errors", "FunctionName", "${PlanFunction}"],
              ["AWS/Lambda", "Errors", "FunctionName", "${EnrichFunction}"],
              ["AWS/Lambda", "Errors", "FunctionName", "${PublishFunction}"],
              ["AWS/Lambda", "Errors", "FunctionName", "${ApiFunction}"],
              ["AWS/Lambda", "Errors", "FunctionName", "${AuditFunction}"],
              ["Reprise", "RequestsFailed", "Stack", "${Stack}"],
              ["Reprise", "MessagesFailed", "Stack", "${Stack}"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Throttles", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["AWS/Lambda", "Throttles", "FunctionName", "${PlanFunction}"],
              ["AWS/Lambda", "Throttles", "FunctionName", "${EnrichFunction}"],
              ["AWS/Lambda", "Throttles", "FunctionName", "${PublishFunction}"],
              ["AWS/Lambda", "Throttles", "FunctionName", "${ApiFunction}"],
              ["AWS/Lambda", "Throttles", "FunctionName", "${AuditFunction}"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Found by the audit", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["Reprise", "Stalled", "Stack", "${Stack}"],
              ["Reprise", "Broken", "Stack", "${Stack}"],
              ["Reprise", "Paused", "Stack", "${Stack}"],
              ["Reprise", "Repairs", "Stack", "${Stack}"],
              ["Reprise", "Reconciled", "Stack", "${Stack}"]]}}
        ]}
