"""Paddle's own OpTest files, unchanged: a stand-in for `op_test`, run in a process for each file.

`sources`, `messages` and `host` serve pytest's process, and so never import Paddle.
"""
