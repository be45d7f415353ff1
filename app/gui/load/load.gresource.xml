<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/load">
    <file preprocess="xml-stripblanks">load-view.ui</file>
  </gresource>
</gresources>
