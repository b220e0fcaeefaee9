import json
from typing import Any

from samcli.yamlhelper import yaml_parse

from emulator.template import ROOT, Template


def properties(resource: str) -> dict[str, Any]:
    monitoring = yaml_parse((ROOT / "infra" / "monitoring.yaml").read_text())
    return monitoring["Resources"][resource]["Properties"]


def test_the_dashboard_is_json() -> None:
    assert json.loads(properties("Dashboard")["DashboardBody"]["Fn::Sub"])["widgets"]


def test_the_errors_alarm_counts_every_function_and_the_failures_that_they_catch() -> None:
    queries = properties("ErrorsAlarm")["Metrics"]
    metrics = [query["MetricStat"]["Metric"] for query in queries if "MetricStat" in query]
    counted = {(each["MetricName"], each["Dimensions"][0]["Value"]["Ref"]) for each in metrics}

    functions = Template("monitored", "", {}).of_type("AWS::Serverless::Function")
    caught = {("MessagesFailed", "Stack"), ("RequestsFailed", "Stack")}
    assert counted == {("Errors", function) for function in functions} | caught
