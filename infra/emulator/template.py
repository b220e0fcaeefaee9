"""Reads a template, and works out its values as CloudFormation would."""

import re
from pathlib import Path
from typing import Any

from samcli.yamlhelper import yaml_parse

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / ".aws-sam" / "build"
REGION = "us-east-1"
ACCOUNT = "123456789012"
ARNS = {
    "AWS::S3::Bucket": "arn:aws:s3:::{}",
    "AWS::SQS::Queue": f"arn:aws:sqs:{REGION}:{ACCOUNT}:{{}}",
    "AWS::DynamoDB::Table": f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{{}}",
    "AWS::Logs::LogGroup": f"arn:aws:logs:{REGION}:{ACCOUNT}:log-group:{{}}:*",
}


class Template:
    """The template that `sam build` wrote, as one stack. None stands for AWS::NoValue."""

    def __init__(self, stack: str, endpoint: str, parameters: dict[str, Any]) -> None:
        self.stack = stack
        self.endpoint = endpoint
        self.tree = yaml_parse((BUILD / "template.yaml").read_text())
        self.resources: dict[str, Any] = self.tree["Resources"]
        defaults = {name: spec["Default"] for name, spec in self.tree["Parameters"].items()}
        assert parameters.keys() <= defaults.keys()
        self.values = {
            **defaults,
            **parameters,
            "AWS::StackName": stack,
            "AWS::Region": REGION,
            "AWS::AccountId": ACCOUNT,
            "AWS::Partition": "aws",
            "AWS::NoValue": None,
        }

    def of_type(self, kind: str) -> list[str]:
        """The logical ids of the resources of a type that this stack has."""
        return [
            name
            for name, resource in self.resources.items()
            if resource["Type"] == kind
            and ("Condition" not in resource or self.holds(resource["Condition"]))
        ]

    def properties(self, name: str) -> dict[str, Any]:
        return self.resolve(self.resources[name]["Properties"])

    def function(self, name: str) -> dict[str, Any]:
        shared, own = self.resolve(self.tree["Globals"]["Function"]), self.properties(name)
        variables = shared["Environment"]["Variables"]
        variables |= own.get("Environment", {}).get("Variables", {})
        return shared | own | {"Environment": variables}

    def physical(self, name: str) -> str:
        is_fifo = self.resources[name]["Properties"].get("FifoQueue")
        return f"{self.stack}-{name.lower()}{'.fifo' if is_fifo else ''}"

    def holds(self, condition: str) -> bool:
        return self.resolve(self.tree["Conditions"][condition])

    def reference(self, name: str) -> Any:
        """What Ref gives, or GetAtt for a name with a dot. Other resources go by logical id."""
        if name in self.values:
            return self.values[name]
        resource, _, attribute = name.partition(".")
        if attribute == "FunctionUrl":
            return f"https://{resource.lower()}.invalid/"
        kind = self.resources[resource]["Type"]
        if attribute == "Value":
            return self.properties(resource)["Value"]
        if kind not in ARNS:
            return resource
        if attribute == "Arn":
            return ARNS[kind].format(self.physical(resource))
        if kind == "AWS::SQS::Queue" and not attribute:
            return f"{self.endpoint}/{ACCOUNT}/{self.physical(resource)}"
        return self.physical(resource)

    def resolve(self, node: Any) -> Any:
        match node:
            case {"Ref": name}:
                return self.reference(name)
            case {"Fn::GetAtt": path}:
                return self.reference(".".join(path))
            case {"Fn::If": [condition, yes, no]}:
                return self.resolve(yes if self.holds(condition) else no)
            case {"Fn::Equals": [one, other]}:
                return self.resolve(one) == self.resolve(other)
            case {"Fn::Not": [test]}:
                return not self.resolve(test)
            case {"Fn::Sub": str(text)}:
                return self.substitute(text, {})
            case {"Fn::Sub": [text, given]}:
                return self.substitute(text, self.resolve(given))
            case dict():
                assert not any(key.startswith("Fn::") for key in node), node
                values = {key: self.resolve(value) for key, value in node.items()}
                return {key: value for key, value in values.items() if value is not None}
            case list():
                return [value for value in map(self.resolve, node) if value is not None]
        return node

    def substitute(self, text: str, given: dict[str, str]) -> str:
        return re.sub(r"\$\{(.+?)}", lambda m: str(given.get(m[1]) or self.reference(m[1])), text)
