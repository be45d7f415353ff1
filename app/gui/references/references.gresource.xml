<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/references">
    <file preprocess="xml-stripblanks">reference-lists.ui</file>
    <file preprocess="xml-stripblanks">references-pane.ui</file>
    <file preprocess="xml-stripblanks">references-view.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
