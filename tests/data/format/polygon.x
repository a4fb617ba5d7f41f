xof 0303txt 0032
// A fan from the first corner.
Mesh { 5; 0;0;0;, 0;2;0;, 1;3;0;, 2;2;0;, 2;0;0;; 1; 5;0,1,2,3,4;; }
