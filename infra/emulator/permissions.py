"""What IAM would ask of each request, and whether a function's role grants it."""

import json
import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from werkzeug import Request

from emulator.template import ACCOUNT, ARNS, REGION, Template

TRANSACTED = {"Put": "PutItem", "Delete": "DeleteItem", "ConditionCheck": "ConditionCheckItem"}


@dataclass(frozen=True)
class Need:
    action: str
    resource: str
    context: dict[str, str] = field(default_factory=dict)


def needs(service: str, request: Request, status: int) -> list[Need]:
    """A request that is not known here needs an action that no role has."""
    if service == "s3":
        return s3_needs(request, status)
    operation = request.headers["X-Amz-Target"].rpartition(".")[2]
    body = json.loads(request.get_data())
    match service, operation:
        case "dynamodb", "TransactWriteItems":
            return [
                Need(f"dynamodb:{TRANSACTED[kind]}", table(write))
                for item in body["TransactItems"]
                for kind, write in item.items()
            ]
        case "dynamodb", "BatchGetItem":
            names = body["RequestItems"]
            return [Need("dynamodb:BatchGetItem", table({"TableName": name})) for name in names]
        case "dynamodb", _:
            return [Need(f"dynamodb:{operation}", table(body))]
        case "sqs", _:
            queue = ARNS["AWS::SQS::Queue"].format(body["QueueUrl"].rpartition("/")[2])
            return [Need(f"sqs:{operation.removesuffix('Batch')}", queue)]
        case "events", "PutEvents":
            buses = f"arn:aws:events:{REGION}:{ACCOUNT}:event-bus/"
            return [
                Need(
                    "events:PutEvents",
                    buses + entry.get("EventBusName", "default"),
                    {"events:source": entry["Source"]},
                )
                for entry in body["Entries"]
            ]
    return [Need(f"{service}:{operation}", "unknown")]


def table(body: dict[str, Any]) -> str:
    index = f"/index/{body['IndexName']}" if "IndexName" in body else ""
    return ARNS["AWS::DynamoDB::Table"].format(body["TableName"]) + index


def s3_needs(request: Request, status: int) -> list[Need]:
    name, _, key = request.path[1:].partition("/")
    bucket, query = f"arn:aws:s3:::{name}", request.args
    version = "Version" if "versionId" in query else ""
    match request.method, key:
        case "GET", "" if "versions" in query:
            return [Need("s3:ListBucketVersions", bucket)]
        case "GET", "" if "list-type" in query:
            return [Need("s3:ListBucket", bucket)]
        case "POST", "" if "delete" in query:
            keys = re.findall("<Key>(.*?)</Key>", request.get_data(as_text=True))
            return [Need("s3:DeleteObject", f"{bucket}/{each}") for each in keys]
        case _, "":
            return [Need(f"s3:{request.method} {request.full_path}", bucket)]
        case "GET" | "HEAD", _:
            # Only a caller who may list is told that a key is missing.
            listing = [Need("s3:ListBucket", bucket)] if status == 404 else []
            return [Need(f"s3:GetObject{version}", f"{bucket}/{key}"), *listing]
        case "DELETE", _:
            action = "AbortMultipartUpload" if "uploadId" in query else f"DeleteObject{version}"
            return [Need(f"s3:{action}", f"{bucket}/{key}")]
    return [Need("s3:PutObject", f"{bucket}/{key}")]


def allows(template: Template, function: str, need: Need) -> bool:
    role = template.properties(template.function(function)["Role"])
    policies = [*role["Policies"], *map(template.properties, role["ManagedPolicyArns"])]
    return any(
        grants(statement, need)
        for policy in policies
        for statement in policy["PolicyDocument"]["Statement"]
    )


def grants(statement: dict[str, Any], need: Need) -> bool:
    conditions = statement.get("Condition", {})
    assert statement["Effect"] == "Allow" and conditions.keys() <= {"StringEquals"}, statement
    return (
        matches(need.action, statement["Action"])
        and matches(need.resource, statement["Resource"])
        and conditions.get("StringEquals", {}).items() <= need.context.items()
    )


def matches(value: str, patterns: str | list[str]) -> bool:
    listed = [patterns] if isinstance(patterns, str) else patterns
    return any(fnmatchcase(value, pattern) for pattern in listed)
