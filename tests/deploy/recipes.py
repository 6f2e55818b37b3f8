"""The recipes of docs/hosting.md, and a short game with which to try the site that they start."""

import re

from tests.support import ROOT

DOCS = (ROOT / "docs" / "hosting.md").read_text("utf-8")


def code_blocks(heading, language="sh"):
    section = re.search(f"\n##+ {heading}\n(.*?)\n##+ ", DOCS, re.DOTALL)[1]
    return re.findall(f"```{language}\n(.*?)```", section, re.DOTALL)


def recipe(heading, language="sh"):
    return code_blocks(heading, language)[0]


def play_a_roll(client, root=""):
    client.open(f"{root}/")
    for address in client.find(r'(?:href|src)="([^"]*/static/[^"]*)"'):
        assert client.request("GET", address)
        assert client.response.status == 200
    client.submit(f"{root}/", amount="25")
    assert client.bankroll == 997_500
    client.submit(f"{root}/", do="roll")
    assert len(client.find("data-face")) == 2


def save_a_list(client):
    client.open("/score")
    client.submit("/score", rolls="3,4\n2,2\n3,1", do="keep", day="2026-03-01", label="Friday")
    assert "Friday" in client.open("/logbook/list.csv")
