xof 0303txt 0032
// Separators are missing, doubled and swapped.
Mesh { 3 0,0,0 0;;2;;0,, 1 0 0;;; 1,, 3,0;1;2 }
