//! NiFi's Expression Language, parameter references and Java's date patterns.
