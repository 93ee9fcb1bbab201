"""Keeping the records through failures: checked copies, backups, repairs and the backlog."""
