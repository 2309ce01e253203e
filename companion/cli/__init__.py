"""The sub-commands of `companion`. Each imports what it needs only when it runs."""
