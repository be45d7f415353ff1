<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/browse">
    <file preprocess="xml-stripblanks">browse-view.ui</file>
  </gresource>
</gresources>
