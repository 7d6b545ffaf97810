//! The journal, content packs, queue pages and provenance history.
