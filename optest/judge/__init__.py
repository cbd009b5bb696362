"""What was expected and what was observed, to a verdict."""

from optest.judge.compare import judge_narrowly, judge_run, misused, worst
from optest.judge.messages import inputs_text
from optest.judge.terms import Terms

__all__ = ["Terms", "inputs_text", "judge_narrowly", "judge_run", "misused", "worst"]
