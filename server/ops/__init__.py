"""The server as a process: its loop, banner, logs, metrics and chores, and the host's commands."""
