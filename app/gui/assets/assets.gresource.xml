<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/assets">
    <file preprocess="xml-stripblanks">asset-details.ui</file>
    <file preprocess="xml-stripblanks">assets-pane.ui</file>
    <file preprocess="xml-stripblanks">findings.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
