//! Processors that merge, unpack, compress and hash content.
