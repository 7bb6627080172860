//! The command line as a script meets it: the real binary, in an empty folder.
#![cfg(feature = "vor")]

mod campaigns;
mod faults;
mod file_forms;
mod forces;
mod games;
#[cfg(all(
    unix,
    feature = "void",
    feature = "urban-war",
    feature = "space-fantasy",
    feature = "sarcophagus"
))]
mod manual;
mod own_content;
mod replays;
mod sandbox;
mod sim;
mod usage;
