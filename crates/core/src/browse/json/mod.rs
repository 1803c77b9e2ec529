//! The JSON form of an operation or a model: a tree of fields, and the same fields as a flat list.

pub mod field;
pub mod operation;
pub mod tree;
