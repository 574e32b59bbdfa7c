"""Word-level accuracy for each NULL ratio, in each sentence and over the corpus."""

from rotowire_study import Study, run_script, table

RATIOS = (0.3, 0.5, 0.7)


def report(study: Study) -> None:
    """Print the table."""

    def row(ratio: float) -> list[str]:
        options = [f"model.null_ratio={ratio}"] * (ratio != 0.5)
        cells = [str(ratio)]
        for exp in ("semi_hmm_pr", "semi_hmm_soft_pr"):
            last, scores = study.model(exp, *options).history[-1], study.scores(exp, *options)
            cells += [f"{scores['tag_paper']['f1']:.3f}", f"{last['null_share']:.3f}"]
            cells += [f"{last['satisfied']:.2%}"] if "satisfied" in last else []
        return cells

    header = ["NULL ratio", "F1", "NULL share", "sentences that meet it", "soft: F1", "NULL share"]
    table("The NULL ratio", header, map(row, RATIOS))


if __name__ == "__main__":
    run_script(__doc__, report)
