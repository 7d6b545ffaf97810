//! A flow as plain data, and the file formats that hold one.
