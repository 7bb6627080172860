//! The command line as a script meets it: the real binary, in an empty folder.

mod campaigns;
mod faults;
mod file_forms;
mod forces;
mod games;
#[cfg(unix)]
mod manual;
mod own_content;
mod replays;
mod sandbox;
mod sim;
mod usage;
