xof 0303txt 0032
// Shift_JIS letters whose second byte is a backslash or a brace.
Frame ボーン {
  Frame マント {
    Mesh {
      3; 0;0;0;, 0;2;0;, 1;0;0;;
      1; 3;0,1,2;;
      MeshMaterialList {
        1; 1; 0;
        Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "表\ソファ.png"; } }
      }
    }
  }
}
