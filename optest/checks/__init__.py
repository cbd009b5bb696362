"""The questions that are put to a backend, one in each file."""

from optest.checks import distribution, grad, grad2, infer, jvp, memory, output, raises, repeat

CHECKS = {
    module.CHECK.name: module.CHECK
    for module in (output, infer, grad, grad2, jvp, raises, repeat, memory, distribution)
}
