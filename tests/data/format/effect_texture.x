xof 0303txt 0032
// An effect gives up its diffuse texture.
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
  MeshMaterialList {
    1; 1; 0;
    Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; EffectInstance { "a.fx"; EffectParamString { "NormalMap"; "n.png"; } EffectParamString { "DiffuseTexture"; "d.png"; } } }
  }
}
