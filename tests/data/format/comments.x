xof 0303txt 0032
// Both kinds of comment, also inside data.
# } Mesh {
Mesh { 3; // 9;9;9;
0;0;0;, # "
0;2;0;, 1;0;0;; 1; 3;0,1,2;; }
