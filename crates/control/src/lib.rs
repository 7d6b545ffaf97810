//! Flow revisions, edits and undo, users and secrets.
