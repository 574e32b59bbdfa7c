"""Text from tables, by templates induced from alignments. See docs/reference/generation.md.

Inducing:    aligned -> delexicalization -> screening, with usage and dependence -> induction,
             with salience -> library
Generating:  facts -> planner, with matching -> writer
Qin et al.'s method is paper.py, which takes the place of the screening and of the planner.
"""

from grounding.generation.generator import Generator, induce_templates
from grounding.generation.writer import Generated

__all__ = ["Generated", "Generator", "induce_templates"]
