"""Result files and table files with made-up values."""

import json

PHASES = ["alice_keygen", "bob_keygen", "alice_derive", "bob_derive"]
STEADY = [1, 1.002, 1.004, 1.001, 1.003, 1.005, 1.002, 1.001, 1.003, 1.002]


def row(ms, noise=STEADY, **keys):
    """`ms` is the time of every phase, or a list of four. With no noise, the row is only simulated."""
    times = dict(zip(PHASES, ms if isinstance(ms, list) else [ms] * 4, strict=True))
    entry = {"params": "p434", "prime_bits": 434, "extended": False}
    if "peer" in keys:
        entry["own_bob_layout"] = False
    else:
        entry |= {"variant": "sidh", "schedule": "graph", "backend": "adx", "cores": 1, "setup_ns": 0}
        entry["threads"] = keys.get("cores", 1) if noise else 0
        entry["predicted_ns"] = {name: round(1e6 * time) for name, time in times.items()}
    if noise:
        entry["samples_ns"] = {name: [round(1e6 * time * n) for n in noise] for name, time in times.items()}
    return entry | keys


def run(*rows, **keys):
    rounds = len(rows[0]["samples_ns"]["bob_derive"]) if rows else 0
    header = {"format": 1, "kind": "bench", "date": "2026-01-02T03:04:05Z", "seed": 1, "interrupted": False}
    machine = {"cpu": "Abacus", "cpu_features": "adx", "cores": 2, "backend": "adx"}
    build = {"version": "0.1.0", "commit": "c0ffee", "compiler": "GNU 12", "flags": "-O3"}
    return json.dumps(header | machine | build | {"rounds": rounds, "rows": rows} | keys)


def figure(value, source, **keys):
    return {"value": value, "decimals": 2, "source": source} | keys


def table(*rows, **keys):
    cells = [{"cells": [{"text": cell} if isinstance(cell, str) else cell for cell in line]} for line in rows]
    header = {"format": 1, "kind": "table", "id": "costs", "title": "Costs", "headings": ["name", "ours"]}
    return json.dumps(header | {"rows": cells} | keys)
