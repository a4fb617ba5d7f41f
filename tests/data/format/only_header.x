xof 0303txt 0032
// Nothing but a header.

