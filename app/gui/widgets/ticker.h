/* The clock of something that plays. It emits "tick" while its property "playing" is set. */

#pragma once

#include <glib-object.h>

#define SVL_TYPE_TICKER (svl_ticker_get_type ())
G_DECLARE_FINAL_TYPE (SvlTicker, svl_ticker, SVL, TICKER, GObject)

SvlTicker *svl_ticker_new (guint interval_ms);
void svl_ticker_set_interval (SvlTicker *self, guint interval_ms);

void svl_ticker_set_playing (SvlTicker *self, gboolean playing);
gboolean svl_ticker_is_playing (SvlTicker *self);
