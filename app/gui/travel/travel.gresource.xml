<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/travel">
    <file preprocess="xml-stripblanks">exclusion-list.ui</file>
    <file preprocess="xml-stripblanks">name-item.ui</file>
    <file preprocess="xml-stripblanks">policies-page.ui</file>
    <file preprocess="xml-stripblanks">scene-map.ui</file>
    <file preprocess="xml-stripblanks">scenes-view.ui</file>
    <file preprocess="xml-stripblanks">settings-bar.ui</file>
    <file preprocess="xml-stripblanks">step-pane.ui</file>
    <file preprocess="xml-stripblanks">transport-bar.ui</file>
    <file preprocess="xml-stripblanks">walk-form.ui</file>
    <file preprocess="xml-stripblanks">world-editor.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
