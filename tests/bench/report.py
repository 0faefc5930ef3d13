"""The figures as Markdown tables, and the plot."""

import numpy as np


def side_by_side(figures):
    ours, theirs = figures["regulars"], figures["mem0"]
    rows = [
        [f"hit@6, {label}", f"{ours[name]:.3f}", f"{theirs[name.partition('-')[0]]:.3f}", ""]
        for name, label in {
            "en": "English",
            "es": "Spanish",
            "pt": "Portuguese",
            "fr": "French",
            "de": "German",
            "locomo": "LoCoMo (tuned to)",
            "prefeval": "PrefEval (tuned to)",
            "spanish": "`spanish.jsonl` (tuned to)",
            "spanish-unset": "`spanish.jsonl`, no `languages` set (tuned to)",
        }.items()
    ]
    for label, mine, key in [
        ("Median", ours["latency"], "p50"),
        ("p99", ours["latency"], "p99"),
        ("Median, callers seen before", ours["warm"], "p50"),
        ("Median, a caller's first Recall", ours["first_seen"], "p50"),
        ("Median, multilingual model", ours["spanish_latency"], "p50"),
    ]:
        peer = theirs["latency"][key]
        rows.append([label, _ms(mine[key]), _ms(peer), _times(peer, mine[key])])
    rates = ours["throughput"], theirs["throughput"]
    rows.append(["Recalls a second, 16 callers", *(f"{r:,.0f}" for r in rates), _times(*rates)])
    rows.append(["CPU a Recall, with PostgreSQL's", _ms(ours["cpu"]), "", ""])
    return _table(["", "Regulars", "Mem0", "Better by"], rows)


def busy(figures):
    loaded = [
        [
            label,
            _ms(each["idle"]["p99"]),
            _ms(each["busy"]["p99"]),
            _times(each["busy"]["p99"], each["idle"]["p99"]),
            f"{each['remembered']} ({each['failed']} late)",
        ]
        for label, each in (("Built-in", figures["builtin"]), ("A model", figures["model"]))
    ]
    few, many = figures["facts"].values()
    sized = [
        [label, _ms(few[key]), _ms(many[key]), _times(many[key], few[key])]
        for key, label in {"p50": "Median", "p99": "p99", "first": "First Recall"}.items()
    ]
    heading = ["Extractor", "p99 idle", "p99 with 20 in flight", "Ratio", "Remembers"]
    return f"{_table(heading, loaded)}\n\n{_table(['', '60 facts', '5,000 facts', 'Ratio'], sized)}"


def scale(figures):
    small, large = figures.values()

    def cell(size, name):
        found = f" ({size['found'][name]} found)" if name in size["found"] else ""
        return _ms(size["ms"][name]) + found

    rows = [
        [name, cell(small, name), cell(large, name), _times(large["ms"][name], took)]
        for name, took in small["ms"].items()
    ]
    memory = small["megabytes"], large["megabytes"]
    rows.append(["Anonymous memory", *(f"{size:.0f} MB" for size in memory), ""])
    return _table(["", *(f"{int(facts):,} facts" for facts in figures), "Ratio"], rows)


def plot(figures, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3), layout="constrained")
    axes = figure.subplots()
    for side, label, colour in (
        ("regulars", "Regulars, over gRPC", "#0b6e69"),
        ("mem0", "Mem0, in-process", "#a0522d"),
    ):
        times = np.sort(figures[side]["times"])
        label += f": median {_ms(np.median(times))}"
        axes.plot(times, np.linspace(0, 100, len(times)), label=label, color=colour, linewidth=2)
    axes.set(xlabel="Milliseconds", ylabel="Recalls answered (%)", ylim=(0, 101))
    axes.set_xlim(0, figures["mem0"]["latency"]["p99"] * 1.3)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(path, dpi=130)


def _table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _ms(took):
    return f"{took / 1000:.1f} s" if took >= 1000 else f"{took:.{2 if took < 10 else 1}f} ms"


def _times(more, less):
    return f"{more / less:.2f}x" if more < 2 * less else f"{more / less:.1f}x"
