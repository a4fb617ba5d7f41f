xof 0303txt 0032
// Every way to spell a number.
Mesh { 3; -0;.0;0.;, 0e0;+2;0;, .1e1;-0.0e4;0.0f;; 1; 3;0,1,2;; }
