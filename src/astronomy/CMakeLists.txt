welkin_layer(astronomy
  SOURCES almanac.cpp bodies.cpp celestial.cpp epoch.cpp events.cpp place.cpp place_text.cpp time.cpp time_text.cpp
          zone.cpp
  USES core)
