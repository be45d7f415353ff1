<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/compare">
    <file preprocess="xml-stripblanks">compare-bar.ui</file>
    <file preprocess="xml-stripblanks">compare-pane.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
