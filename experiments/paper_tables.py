"""The tables of Qin et al. (2018) and of Belz and Kow (2011) on RotoWire, with our models beside.

Each model is trained by the train command. A run that has the same settings already is reused.
"""

from collections.abc import Sequence

import mining_tables
import null_ratio_sweep
import null_skipping
from rotowire_study import Study, run_script, table

from grounding import Document, make_document, read_corpus
from grounding.cli.configs import root_config
from grounding.metrics.texts import bleu, extract, score_records
from grounding.report.plots import plot_phrases, write_plots

NAMES = {
    "liang09": "Liang09",
    "liang09_pr": "Liang09+PR",
    "semi_hmm": "Semi-HMMs",
    "semi_hmm_pr": "Semi-HMMs+PR",
    "semi_hmm_soft_pr": "Semi-HMMs+soft PR",
    "hmm_pr": "HMM+PR",
    "no_transition": "No transition",
    "no_skip": "No skip",
    "contextual": "Contextual",
}
TYPES = {
    "number": "numerics-to-numerics",
    "word": "numerics-to-string",
    "string": "string-to-string",
    "category": "category-to-string",
}
FIGURE_TAG = "team.PTS.delta"
BARE_PLAN = [
    {"table": "team", "states": ["team.PTS", "other team.PTS"]},
    {"table": "team", "sentences": 3, "omits": ["team.PTS", "other team.PTS"]},
    {"table": "player", "sentences": 10, "by": "player.PTS"},
]


def tags(study: Study, title: str, experiments: Sequence[str]) -> None:
    """Word-level scores on the sentences that the paper keeps."""

    def row(exp: str) -> list[str]:
        scores, met = study.scores(exp)["tag_paper"], study.model(exp).history[-1].get("satisfied")
        return [NAMES[exp], *(f"{x:.3f}" for x in scores.values()), f"{met:.2%}" if met else ""]

    header = ["model", "precision", "recall", "F1", "sentences that meet the ratio"]
    table(title, header, map(row, experiments))


def types(study: Study, title: str, experiments: Sequence[str]) -> None:
    """Accuracy by type of correspondence."""
    kinds = [study.scores(exp)["by_kind_paper"] for exp in experiments]
    rows = (
        [name, f"{kinds[0][kind]['proportion']:.3f}"]
        + [f"{own[kind]['accuracy']:.3f}" for own in kinds]
        for kind, name in TYPES.items()
        if kind in kinds[0]
    )
    table(title, ["type", "proportion", *(NAMES[exp] for exp in experiments)], rows)


def generation(study: Study, title: str, experiments: Sequence[str]) -> None:
    """RG, CS, CO and BLEU on the test split, with the contextual model as the extractor."""
    games, extractor = read_corpus(study.data, split="test").documents, study.model("contextual")
    wanted = extract(extractor, games)

    def written(exp: str, plan: list) -> list[Document]:
        texts = study.model(exp).generate(games, plan=plan)
        return [
            make_document(game.id, text["text"].split(), game.tables)
            for game, text in zip(games, texts, strict=True)
        ]

    def row(name: str, texts: Sequence[Document]) -> list[str]:
        scores = score_records(extract(extractor, texts), wanted)
        rg, cs = scores["rg"], scores["cs"]
        figures = 100 * rg["p"], rg["count"], 100 * cs["p"], 100 * cs["r"], 100 * scores["co"]
        return [name, *(f"{x:.2f}" for x in (*figures, bleu(texts, games)))]

    plan = root_config("generate")["plan"]
    rows = [row(NAMES[exp], written(exp, plan)) for exp in experiments]
    rows.append(row("Semi-HMMs+PR, bare plan", written("semi_hmm_pr", BARE_PLAN)))
    header = ["model", "RG P%", "RG #", "CS P%", "CS R%", "CO", "BLEU"]
    table(title, header, [*rows, row("Gold-standard", games)])


def phrases(study: Study, title: str, experiments: Sequence[str]) -> None:
    """The phrases of the difference in points."""
    figures = {
        f"figure5-{exp}": plot_phrases(study.model(exp).lexicon(), FIGURE_TAG)
        for exp in experiments
    }
    print(f"\n{title}\n", *write_plots(study.out, figures), sep="\n")


def report(study: Study) -> None:
    """Print them all."""
    ours = ["semi_hmm_soft_pr", "contextual"]
    tags(study, "Table 2", ["liang09", "liang09_pr", "semi_hmm", "semi_hmm_pr", *ours])
    types(study, "Table 3", ["semi_hmm_pr", *ours])
    generation(study, "Table 4", ["liang09_pr", "semi_hmm_pr", *ours])
    tags(study, "Table 5", ["semi_hmm_pr", "hmm_pr", "no_transition", "no_skip"])
    null_skipping.on_rotowire(study)
    phrases(study, "Figure 5", ["semi_hmm_pr", *ours])
    null_ratio_sweep.report(study)
    mining_tables.report(study.valid, study.labels, study.model("contextual"))


if __name__ == "__main__":
    run_script(__doc__, report)
