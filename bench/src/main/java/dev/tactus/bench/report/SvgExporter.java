package dev.tactus.bench.report;

import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Rectangle;
import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.batik.svggen.SVGIDGenerator;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.text.TextUtils;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Turns a chart into SVG with Batik. The chart's fonts must be {@link EstimatedFont}s. */
final class SvgExporter {
    static {
        // The workaround draws a rotated label as the outlines of a real font, and not as text.
        TextUtils.setUseDrawRotatedStringWorkaround(false);
    }

    private SvgExporter() {}

    /** Returns an {@code svg} element without an XML declaration. Charts on one page need different titles. */
    static String export(JFreeChart chart, String title, int width, int height) {
        try {
            Document document =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
            SVGGraphics2D graphics = new SVGGraphics2D(context(document, title), false) {
                @Override
                public FontMetrics getFontMetrics(Font font) {
                    return EstimatedFont.metrics(font);
                }
            };
            chart.draw(graphics, new Rectangle(width, height));
            Element svg = graphics.getRoot();
            svg.setAttribute("role", "img");
            svg.setAttribute("aria-label", title);
            svg.setAttribute("width", Integer.toString(width));
            svg.setAttribute("height", Integer.toString(height));
            svg.setAttribute("viewBox", "0 0 " + width + " " + height);
            StringWriter text = new StringWriter();
            Transformer serializer = TransformerFactory.newInstance().newTransformer();
            serializer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            serializer.transform(new DOMSource(svg), new StreamResult(text));
            return text + "\n";
        } catch (ParserConfigurationException | TransformerException e) {
            throw new IllegalStateException("Cannot write the plot " + title, e);
        }
    }

    private static SVGGeneratorContext context(Document document, String title) {
        SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
        context.setComment(null);
        context.setPrecision(2);
        SVGGeneratorContext.GraphicContextDefaults defaults = new SVGGeneratorContext.GraphicContextDefaults();
        defaults.setFont(new EstimatedFont(Font.PLAIN, 13));
        context.setGraphicContextDefaults(defaults);
        // Ids are global to an HTML page, so without a suffix one chart would use the clip paths of another.
        context.setIDGenerator(new SVGIDGenerator() {
            @Override
            public String generateID(String prefix) {
                return super.generateID(prefix) + "-" + Integer.toHexString(title.hashCode());
            }
        });
        return context;
    }
}
