xof 0303txt 0032
// World is local times parent, for row vectors.
Frame Parent {
  FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 10,0,0,1;; }
  Frame Child {
    FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 3,0,1,1;; }
    Mesh {
      3; 0;0;0;, 0;2;0;, 1;0;0;;
      1; 3;0,1,2;;
    }
  }
}
