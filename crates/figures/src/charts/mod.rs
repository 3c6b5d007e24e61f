//! The few kinds of chart from which every figure is made. They know nothing of the paper.

pub mod rows;
pub mod scatter;
pub mod tree;
