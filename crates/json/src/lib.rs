//! JSON scanning and Jayway-style JsonPath.
