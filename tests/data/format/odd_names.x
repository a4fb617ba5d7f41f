xof 0303txt 0032
// Names with punctuation, digits and other letters; none; no blank before the brace.
Frame a-b.c&d{Frame 3ds{Frame Größe{Frame{
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
}}}}
