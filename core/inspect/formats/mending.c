#include "inspect/formats/mending.h"

#include "formats/json/json.h"
#include "formats/xml/xml.h"
#include "inspect/formats/series/series.h"

/* The two formats that games link cannot point to what only the tools have. */
const SvlMending *
svl_document_get_mending (const SvlDocument *document)
{
  const SvlFormat *format = svl_node_get_format (document, svl_document_get_root (document));

  if (format == &svl_json_series_format &&
      svl_text_is_json_lines (svl_buffer_get_text (&document->origin->base->text)))
    return &svl_json_lines_mending;
  if (format == &svl_xml_format)
    return &svl_xml_mending;
  return format == &svl_json_format ? &svl_json_mending : format->mending;
}
