//! The REST API, login, live events and the embedded front end.
