//! The command loop and its dialects, and the driver's end of NBoard and GTP.
