//! Each feature's answer in the protocol's types.

mod annotations;
mod assistance;
mod changes;
mod navigation;
mod structure;
mod symbols;
