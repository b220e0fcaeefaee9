"""Makes the template's buckets, table, queues and rule in an emulator.

As a program, it makes them at AWS_ENDPOINT_URL, for the samples in events/, and prints the
variables for `sam local invoke --env-vars`.
"""

import json
import os
from collections.abc import Callable
from typing import Any

import boto3

from emulator.template import ROOT, Template

QUEUE_SHAPE = ("VisibilityTimeout", "FifoQueue")
TABLE_SHAPE = ("BillingMode", "AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes")


def create(template: Template, client: Callable[[str], Any]) -> None:
    """As with an existing bucket, it is `reprise setup` that turns on the bucket's events."""
    s3, sqs, bus = client("s3"), client("sqs"), client("events")
    for bucket in template.of_type("AWS::S3::Bucket"):
        name = template.physical(bucket)
        s3.create_bucket(Bucket=name)
        if versioning := template.properties(bucket).get("VersioningConfiguration"):
            s3.put_bucket_versioning(Bucket=name, VersioningConfiguration=versioning)
    table = template.properties("Table")
    client("dynamodb").create_table(
        TableName=template.physical("Table"), **{key: table[key] for key in TABLE_SHAPE}
    )
    for queue in template.of_type("AWS::SQS::Queue"):
        given = template.properties(queue)
        attributes = {key: json.dumps(given[key]) for key in QUEUE_SHAPE if key in given}
        sqs.create_queue(QueueName=template.physical(queue), Attributes=attributes)
    rule = template.properties("BucketEvents")
    bus.put_rule(Name=template.stack, EventPattern=json.dumps(rule["EventPattern"]))
    bus.put_targets(Rule=template.stack, Targets=rule["Targets"])
    settings = template.properties("Settings") | {"Name": template.physical("Settings")}
    for_the_command_line = {
        "Resources": {"Settings": {"Type": "AWS::SSM::Parameter", "Properties": settings}},
        "Outputs": template.resolve(template.tree["Outputs"]),
    }
    client("cloudformation").create_stack(
        StackName=template.stack, TemplateBody=json.dumps(for_the_command_line)
    )


def main() -> None:
    endpoint = os.environ["AWS_ENDPOINT_URL"]
    template = Template("reprise", endpoint, {"ExistingBucket": "reprise-media"})
    create(template, lambda service: boto3.client(service, endpoint_url=endpoint))
    s3 = boto3.client("s3", endpoint_url=endpoint)
    s3.create_bucket(Bucket="reprise-media")
    s3.upload_file(str(ROOT / "samples" / "lighthouse.ogg"), "reprise-media", "lighthouse.ogg")
    variables = {
        "REPRISE_SETTINGS": template.reference("Settings.Value"),
        # Its name on the containers' network.
        "AWS_ENDPOINT_URL": "http://localstack:4566",
    }
    print(json.dumps({"Parameters": variables}))


if __name__ == "__main__":
    main()
