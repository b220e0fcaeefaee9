"""List prices in us-east-1, in dollars, with no free tier."""

from math import ceil

from emulator.cloud import Call

GB_SECOND = 0.0000166667
INVOCATION = 0.20e-6
S3_WRITE_OR_LIST = 0.005e-3
S3_READ = 0.0004e-3
WRITE_UNIT = 0.625e-6
READ_UNIT = 0.125e-6
SQS_REQUEST = 0.40e-6
EVENT = 1e-6
INDEXES = 2


def of_call(call: Call) -> float:
    """A request's own size stands in for that of its items, which is a little smaller."""
    service, _, action = call.needs[0].action.partition(":")
    match service:
        case "s3":
            return S3_READ if action.startswith("GetObject") else S3_WRITE_OR_LIST
        case "dynamodb" if action in ("GetItem", "BatchGetItem", "Query"):
            return READ_UNIT * ceil(call.received_bytes / 4096)
        case "dynamodb" if len(call.needs) > 1:
            return WRITE_UNIT * 2 * len(call.needs) * ceil(call.sent_bytes / 1024)
        case "dynamodb":
            return WRITE_UNIT * (ceil(call.sent_bytes / 1024) + INDEXES)
    return SQS_REQUEST if service == "sqs" else EVENT


def of_invocation(seconds: float, memory_mb: int, calls: list[Call]) -> float:
    """With the requests that receive and delete its message."""
    compute = seconds * memory_mb / 1024 * GB_SECOND
    return compute + INVOCATION + 2 * SQS_REQUEST + sum(map(of_call, calls))
