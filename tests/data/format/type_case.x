xof 0303txt 0032
// Type names in any case.
FRAME A {
  mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    meshmateriallist {
      1; 1; 0;
      Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; TextureFileName { "a.png"; } }
    }
  }
}
