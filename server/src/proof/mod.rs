//! The tables, held against measured facts and against the real compilers.
