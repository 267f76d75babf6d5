package dev.tactus.internal.config;

import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import java.io.File;
import java.net.URL;

/** Refuses every form of HOCON's include, so that reading a file opens no other file and no connection. */
final class NoIncludes implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
    @Override
    public ConfigIncluder withFallback(ConfigIncluder fallback) {
        return this;
    }

    @Override
    public ConfigObject include(ConfigIncludeContext context, String what) {
        throw new UnsupportedOperationException();
    }

    @Override
    public ConfigObject includeFile(ConfigIncludeContext context, File what) {
        throw new UnsupportedOperationException();
    }

    @Override
    public ConfigObject includeURL(ConfigIncludeContext context, URL what) {
        throw new UnsupportedOperationException();
    }

    @Override
    public ConfigObject includeResources(ConfigIncludeContext context, String what) {
        throw new UnsupportedOperationException();
    }
}
