#include "persist/encode.h"

#include "formats/binary/encoder.h"
#include "formats/json/json-tree-writer.h"
#include "formats/wrapper.h"
#include "formats/xml/xml-writer.h"
#include "persist/numbers.h"

SvlWireValue
svl_blob_to_text (const SvlEntry *blob, GString *scratch)
{
  SvlType type;
  SvlText bytes = svl_entry_get_numbers (blob, &type);
  int state = 0, carried = 0;
  gsize length;

  g_string_set_size (scratch, (bytes.length / 3 + 2) * 4);
  length = g_base64_encode_step ((const guchar *) bytes.data, bytes.length, FALSE, scratch->str,
                                 &state, &carried);
  length += g_base64_encode_close (FALSE, scratch->str + length, &state, &carried);
  return (SvlWireValue){ SVL_WIRE_STRING, .text = { scratch->str, length } };
}

static gboolean
append_gzip (SvlBuffer *out, SvlText text, GError **error)
{
  g_autoptr (GZlibCompressor) compressor =
    g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);

  return svl_convert_all (G_CONVERTER (compressor), text, out, error);
}

gboolean
svl_encode (const SvlEntry *root,
            SvlSaveFormat format,
            gboolean compress,
            SvlBuffer *out,
            GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (SvlTreeWriter) writer = NULL;

  if (format == SVL_SAVE_FORMAT_BINARY) {
    writer = svl_encoder_new (SVL_PATHS_XML, svl_text (""));
    return svl_write_elements (root, writer, TRUE, error) &&
           svl_encoder_finish (writer, compress, out, error);
  }

  if (format == SVL_SAVE_FORMAT_JSON) {
    writer = svl_json_tree_writer_new (SVL_LAYOUT_INDENTED, svl_text (""), text);
    svl_write_objects (root, writer);
  } else {
    writer = svl_xml_writer_new (SVL_LAYOUT_INDENTED, svl_text (""), text);
    if (!svl_write_elements (root, writer, FALSE, error))
      return FALSE;
  }

  if (compress)
    return append_gzip (out, svl_text_of_string (text), error);
  return svl_buffer_append (out, svl_text_of_string (text), error);
}
