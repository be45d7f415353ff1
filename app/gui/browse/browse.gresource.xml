<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/browse">
    <file preprocess="xml-stripblanks">browse-panes.ui</file>
    <file preprocess="xml-stripblanks">browse-view.ui</file>
    <file preprocess="xml-stripblanks">column-chooser.ui</file>
    <file preprocess="xml-stripblanks">find-panel.ui</file>
    <file preprocess="xml-stripblanks">node-menu.ui</file>
    <file preprocess="xml-stripblanks">node-tree.ui</file>
    <file preprocess="xml-stripblanks">open-form.ui</file>
    <file preprocess="xml-stripblanks">patch-dialog.ui</file>
    <file preprocess="xml-stripblanks">record-table.ui</file>
    <file preprocess="xml-stripblanks">review-panel.ui</file>
    <file preprocess="xml-stripblanks">saves-panel.ui</file>
    <file preprocess="xml-stripblanks">source-dialog.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
