xof 0303txt 0032
// Written where the decimal mark is a comma.
Mesh { 3; 0,000;0,000;0,000;, 0,000;2,000;0,000;, 1,000;0,000;0,000;; 1; 3;0,1,2;; }
