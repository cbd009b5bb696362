"""Makes calls in many places, and then dies."""

import multiprocessing
import os
import signal
import sys
import threading

import torch


class Own(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        return x.floor()

    @staticmethod
    def backward(context, cotangent):
        return cotangent.tanh()


def in_a_worker():
    torch.rand(7).erf()


if __name__ == "__main__":
    print(__spec__.name, sys.argv[1:], flush=True)
    x = torch.rand(3, 4, requires_grad=True)
    for start in (multiprocessing.get_context("fork").Process, threading.Thread):
        worker = start(target=in_a_worker if start is not threading.Thread else x.detach().cos)
        worker.start()
        worker.join()
    for step in range(30):
        x.detach() * (step + 0.5)
        x.detach()[:, :1].expand(3, step + 1)
    try:
        x @ x
    except RuntimeError:
        torch.special.airy_ai(x.detach())
    Own.apply(x.sigmoid()).sum().backward()
    os.kill(os.getpid(), signal.SIGKILL)
