xof 0303txt 0032
// Unknown objects are skipped with their children; a frame holds a material.
Extra { 1; "}"; Frame Hidden { } }
Frame A {
  Material Red { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    Note { 2.5; }
  }
}
