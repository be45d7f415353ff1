<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/references">
    <file preprocess="xml-stripblanks">references-view.ui</file>
  </gresource>
</gresources>
